from django.template import Library
from django.template.defaultfilters import floatformat

register = Library()


@register.filter
def gain(difference: float) -> str:
    """A difference of two shares, in signed points."""
    points = round(100 * difference, 1)
    return ("+" if points > 0 else "−" if points < 0 else "±") + floatformat(abs(points), 1)
