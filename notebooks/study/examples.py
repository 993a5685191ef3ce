"""A position that a popular article analyses, and the chances that it gives."""

from fractions import Fraction

import safeprobe as sp

ONE_BESIDE_TWO = sp.parse_position(["HHHHHHHHH"] * 4 + ["HHH12HHHH"] + ["HHHHHHHHH"] * 4, mines=10)
# A cell of each zone, and the chances that a popular answer gives.
ZONES = {
    "beside the 1 only": (4, 2),
    "shared": (3, 3),
    "beside the 2 only": (4, 5),
    "elsewhere": (0, 0),
}
POPULAR_ODDS = {
    "beside the 1 only": Fraction(1, 7),
    "shared": Fraction(1, 7),
    "beside the 2 only": Fraction(10, 21),
    "elsewhere": Fraction(53, 483),
}
