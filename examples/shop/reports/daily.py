from .sales import SalesReport, load_sales


def headline(rows):
    report = SalesReport(load_sales(rows))
    return report.best_sellers(min(len(rows), 5))
