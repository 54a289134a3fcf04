add_suites(batch fault_injection options run)
