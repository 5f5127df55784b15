import pytest

from jacky_language.quantities import durations, numbers


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("twenty-five percent", [25]),
        ("from 20% to thirty", [20, 30]),
        ("a hundred", [100]),
        ("two hundred and five", [205]),
        ("one thousand two hundred", [1200]),
        ("2.5 or 2,5 or 1,000", [2.5, 2.5, 1000]),
        ("fünfundzwanzig", [25]),
        ("hundertzwanzig", [120]),
        ("DREISSIG", [30]),
        ("half volume", [0.5]),
        ("skip this one and open a window", []),
        ("Öffne eine Notiz", []),
    ],
)
def test_numbers(text, expected):
    assert numbers(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("half an hour", [1800]),
        ("a half hour", [1800]),
        ("an hour and a half", [5400]),
        ("two and a half minutes", [150]),
        ("three quarters of an hour", [2700]),
        ("a quarter of an hour", [900]),
        ("1 minute 30", [90]),
        ("a 5-minute timer", [300]),
        ("ten more minutes", [600]),
        ("a couple of minutes", [120]),
        ("90s", [90]),
        ("1h30", [5400]),
        ("1 hour, 5 minutes and 30 seconds", [3930]),
        ("5 minutes and 10 minutes", [300, 600]),
        ("5 minutes and a second timer", [300]),
        ("set a second timer for a minute", [60]),
        ("5 minutes and volume 30", [300]),
        ("eine Viertelstunde", [900]),
        ("eine dreiviertel Stunde", [2700]),
        ("eine halbe Stunde", [1800]),
        ("anderthalb Minuten", [90]),
        ("zweieinhalb Stunden", [9000]),
        ("volume to 30", []),
    ],
)
def test_durations(text, expected):
    assert durations(text) == expected
