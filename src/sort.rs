//! One small sort. The standard one adds 5 KB to the wasm for each type that it sorts.

use std::collections::BinaryHeap;

/// The items in ascending order.
pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let items = Vec::from_iter(items);
    if items.is_sorted() { items } else { BinaryHeap::from(items).into_sorted_vec() }
}
