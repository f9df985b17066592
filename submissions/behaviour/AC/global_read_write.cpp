#include <iostream>
int read, write;
int main() {
    std::cin >> read >> write;
    std::cout << "1\nFILL(1)\n";
}
