//! Hit detection, defence and skills.

mod attack_kinds;
mod blades;
mod defence;
mod evasion;
mod grabs;
mod impacts;
mod sizes;
mod skills;
