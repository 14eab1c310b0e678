from selviz.picture.numbers import format_fraction


def test_figures_are_never_rounded_to_zero_or_one():
    values = [0, -0.0, 3e-9, -0.0002, 0.0025, 0.5, 0.9999987, 1]
    shown = ["0.000", "0.000", "3.0e-09", "−0.00020", "0.0025", "0.500", "> 0.999", "1.000"]
    assert [format_fraction(value) for value in values] == shown
