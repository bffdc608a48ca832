from collections import Counter
from dataclasses import dataclass


@dataclass
class Sale:
    sku: str
    cents: int


class SalesReport:
    def __init__(self, sales):
        self.sales = list(sales)

    def revenue(self):
        """The sum of all sales, in cents."""
        return sum(sale.cents for sale in self.sales)

    def best_sellers(self, count=3):
        return Counter(sale.sku for sale in self.sales).most_common(count)


def load_sales(rows):
    return [Sale(row["sku"], int(row["cents"])) for row in rows]
