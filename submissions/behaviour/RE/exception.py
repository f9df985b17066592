# expect: it stopped with IndexError: list index out of range
print([][3])
