//! `sort` for scripts. Rhai's own tells whole numbers from fractions, and ignores a comparison that
//! returns a fraction.

use rhai::{Array, Dynamic, Engine, FnPtr, NativeCallContext};

use super::engine::{Outcome, as_number};

pub fn register(engine: &mut Engine) {
    engine.register_fn("sort", |list: &mut Array| {
        sort(list, |a, b| {
            match a.as_immutable_string_ref().ok().zip(b.as_immutable_string_ref().ok()) {
                Some((a, b)) => Ok(*a < *b),
                None => Ok(as_number(a)? < as_number(b)?),
            }
        })
    });
    engine.register_fn("sort", |context: NativeCallContext, list: &mut Array, compare: FnPtr| {
        sort(list, |a, b| {
            let order = compare.call_raw(&context, None, [a.clone(), b.clone()])?;
            order.as_bool().or_else(|_| Ok(as_number(&order)? < 0.0))
        })
    });
}

/// A stable binary insertion sort. The standard library's may panic on a comparison that
/// contradicts itself, and cannot stop at one that fails.
fn sort(list: &mut Array, precedes: impl Fn(&Dynamic, &Dynamic) -> Outcome<bool>) -> Outcome<()> {
    for next in 1..list.len() {
        let (mut low, mut high) = (0, next);
        while low < high {
            let middle = low.midpoint(high);
            match precedes(&list[next], &list[middle])? {
                true => high = middle,
                false => low = middle + 1,
            }
        }
        list[low..=next].rotate_right(1);
    }
    Ok(())
}
