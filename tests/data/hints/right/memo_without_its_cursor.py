trips, passes, known = [1, 4, 6, 7, 8, 20], {1: 2, 7: 7}, {}


def fare(paid_until, trip):
    if paid_until in known:
        return known[paid_until]
    if trip == len(trips):
        return 0
    if trips[trip] <= paid_until:
        return fare(paid_until, trip + 1)
    prices = [price + fare(trips[trip] + days - 1, trip) for days, price in passes.items()]
    known[paid_until] = min(prices)
    return known[paid_until]


print(fare(0, 0))
