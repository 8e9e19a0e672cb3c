use fuelpit_sdk::miners::Stock;

/// What is left of `stock` without `taken`, stopping at none of each resource.
pub(crate) fn less(stock: Stock, taken: Stock) -> Stock {
    Stock::new(stock.ore.saturating_sub(taken.ore), stock.fuel.saturating_sub(taken.fuel))
}

pub(crate) fn covers(stock: Stock, cost: Stock) -> bool {
    stock.minus(cost).is_some()
}
