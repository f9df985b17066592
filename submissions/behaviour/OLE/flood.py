# expect: 8.0 MiB
while True:
    print("FILL(1)" * 100)
