"""The facts that plain code compares: numbers, names, dates and quotations."""
