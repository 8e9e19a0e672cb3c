fuelpit_core::conformance_suite!(fuelpit_conquer::Conquer);
