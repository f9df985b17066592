// expect: remove those lines
```cpp
int main() {}
```
