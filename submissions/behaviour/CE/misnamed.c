/* expect: end its name in .cpp */
#include <iostream>
int main() {}
