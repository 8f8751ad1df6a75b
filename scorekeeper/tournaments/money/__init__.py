"""Fees, payments and prizes, for every format. Amounts are in the currency’s smallest unit."""
