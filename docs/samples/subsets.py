def subsets(items, start, chosen):
    print(chosen)
    for i in range(start, len(items)):
        chosen.append(items[i])
        subsets(items, i + 1, chosen)


subsets([1, 2], 0, [])
