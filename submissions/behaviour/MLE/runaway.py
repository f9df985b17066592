# expect: 128.0 MiB
kept = []
while True:
    kept.append([0] * 1000)
