/* expect: keep one version */
<<<<<<< HEAD
int main(void) { return 0; }
=======
int main(void) { return 1; }
>>>>>>> other
