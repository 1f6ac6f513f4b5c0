//! Fights, checked tick by tick.
