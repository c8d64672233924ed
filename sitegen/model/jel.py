"""The JEL classification of the American Economic Association, as of 2020."""

import re

CLASSES = {
    "A": "General Economics and Teaching",
    "B": "History of Economic Thought, Methodology, and Heterodox Approaches",
    "C": "Mathematical and Quantitative Methods",
    "D": "Microeconomics",
    "E": "Macroeconomics and Monetary Economics",
    "F": "International Economics",
    "G": "Financial Economics",
    "H": "Public Economics",
    "I": "Health, Education, and Welfare",
    "J": "Labor and Demographic Economics",
    "K": "Law and Economics",
    "L": "Industrial Organization",
    "M": "Business Administration, Marketing, Accounting, Personnel Economics",
    "N": "Economic History",
    "O": "Economic Development, Innovation, Technological Change, and Growth",
    "P": "Economic Systems",
    "Q": "Agricultural, Natural Resource and Environmental Economics",
    "R": "Urban, Rural, Regional, Real Estate, and Transportation Economics",
    "Y": "Miscellaneous Categories",
    "Z": "Other Special Topics",
}
# Each code of the second level, and the digits that may follow it.
_ASSIGNED = """
    A0:0 A1:012349 A2:01239 A3:01239 B0:0 B1:012345679 B2:012345679 B3:012 B4:019 B5:0123459
    C0:012 C1:012345689 C2:01234569 C3:012345689 C4:01234569 C5:012345789 C6:01235789 C7:012389
    C8:0123789 C9:01239 D0:01234 D1:012345689 D2:01234569 D3:0139 D4:012345679 D5:0123789
    D6:012349 D7:0123489 D8:012345679 D9:0129 E0:0123 E1:01234679 E2:012345679 E3:01279 E4:0123479
    E5:012389 E6:01234569 E7:01 F0:012 F1:0123456789 F2:012349 F3:0123456789 F4:01234579
    F5:0123459 F6:012345689 G0:012 G1:012345789 G2:0123489 G3:01234589 G4:01 G5:01239 H0:0
    H1:01239 H2:012345679 H3:0129 H4:012349 H5:012345679 H6:012389 H7:012345679 H8:0123479 I0:0
    I1:01234589 I2:012345689 I3:01289 J0:018 J1:0123456789 J2:01234689 J3:012389 J4:0123456789
    J5:0123489 J6:01234589 J7:0189 J8:012389 K0:0 K1:01234569 K2:0123459 K3:0123456789 K4:0129
    L0:0 L1:012345679 L2:01234569 L3:012389 L4:012349 L5:01239 L6:0123456789 L7:0123489
    L8:0123456789 L9:0123456789 M0:0 M1:01234569 M2:019 M3:01789 M4:01289 M5:0123459 N0:01
    N1:01234567 N2:01234567 N3:01234567 N4:01234567 N5:01234567 N6:01234567 N7:01234567
    N8:01234567 N9:01234567 O0:0 O1:0123456789 O2:0123459 O3:012345689 O4:0123479 O5:01234567 P0:0
    P1:012346789 P2:0123456789 P3:012345679 P4:0123456789 P5:0129 Q0:012 Q1:0123456789
    Q2:0123456789 Q3:012345789 Q4:0123789 Q5:0123456789 R0:0 R1:0123459 R2:012389 R3:0123489
    R4:01289 R5:012389 Y1:0 Y2:0 Y3:0 Y4:0 Y5:0 Y6:0 Y7:0 Y8:0 Y9:012 Z0:0 Z1:012389 Z2:012389
    Z3:012389
"""
CODES = frozenset(CLASSES) | {
    entry[:2] + digit for entry in _ASSIGNED.split() for digit in ["", *entry[3:]]
}

_SPLIT_CODE = re.compile(r"\b([A-Z])[ -](\d\d?)\b")
_CODE = re.compile(r"([A-Z0])([0-9O]{0,2})0?")
_FILLERS = frozenset(["AND", "JEL", "PRIMARY", "SECONDARY"])


def parse_jel(text: str) -> tuple[list[str], list[str]]:
    """The codes in a list of them, and the words that are none."""
    codes, others = [], []
    for word in re.findall(r"\w+", _SPLIT_CODE.sub(r"\1\2", text.upper())):
        match = _CODE.fullmatch(word)
        # A zero is typed for the letter O, and the letter for a zero.
        code = match[1].replace("0", "O") + match[2].replace("O", "0") if match else ""
        if code[:1] in CLASSES and word != "0":
            codes.append(code)
        elif word not in _FILLERS:
            others.append(word)
    if len(others) > len(codes):  # In prose, "A" and "I" are words.
        codes = [code for code in codes if len(code) > 1]
    return list(dict.fromkeys(codes)), others
