"""Words for deductions from totals."""
