//! Hit detection, defence and skills.

mod attack_kinds;
mod blades;
mod defence;
mod sizes;
mod skills;
