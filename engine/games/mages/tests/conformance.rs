fuelpit_core::conformance_suite!(fuelpit_mages::Mages);
