# expect: SyntaxError
print("1"
