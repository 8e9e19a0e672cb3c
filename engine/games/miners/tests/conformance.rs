fuelpit_core::conformance_suite!(fuelpit_miners::Miners);
