"""How people write numbers, dates, addresses and handles. Detection and surrogates both read it."""
