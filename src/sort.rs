//! One small sort. The standard one adds 5 KB to the wasm for each type that it sorts.

use std::collections::BinaryHeap;

/// The items in ascending order.
pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    BinaryHeap::from_iter(items).into_sorted_vec()
}
