//@ ps_6_0
int main(int choice : A) : SV_Target {
    switch (choice) {
    case 0:
        if (choice) {
            int early = 1;
        case 1: // error: H0409
            return early;
        }
    }
    switch (choice) {
    case 0:
        while (choice) {
        case 0: // error: H0409 already has
            return 1;
        }
    }
    return 0;
}
