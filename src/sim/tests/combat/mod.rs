//! Hit detection, defence and skills.

mod attack_kinds;
mod blades;
mod defence;
mod evasion;
mod sizes;
mod skills;
