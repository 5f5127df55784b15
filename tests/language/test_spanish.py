"""Spanish as it is typed, and English that looks like it."""

from datetime import date, datetime

import pytest

from jacky_language.dates import Period, absolute, names_time_of_day, period_in
from jacky_language.detection import language_of
from jacky_language.moments.phrases import phrases
from jacky_language.moments.reading import from_and_to, when_in
from jacky_language.quantities import durations, numbers
from jacky_language.sentences import asks
from jacky_language.sums import sum_in
from jacky_language.words import is_stop

NOW = datetime(2027, 3, 10, 14, 20)  # a Wednesday
TODAY = NOW.date()


@pytest.mark.parametrize("text", ["¿Qué hora es?", "sube el volumen", "a las once", "Bob vive en Leeds."])
def test_it_is_told_from_other_languages(text):
    assert language_of(text) == "es"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("al treinta y cinco por ciento", [35]),
        ("veintidos, veintitrés o ciento veintidos", [22, 23, 122]),
        ("pon el volumen a once", [11]),
        ("a la mitad", [0.5]),
        ("abre una nota y apaga la luz de mi cuarto", []),
        ("say it once more, on social media", []),
        ("the dos and don'ts of quince jam", []),
        ("26 miles", [26]),
    ],
)
def test_numbers(text, expected):
    assert numbers(text) == expected


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("media hora", [1800]),
        ("hora y media", [5400]),
        ("dos horas y cuarto", [8100]),
        ("un cuarto de hora", [900]),
        ("tres cuartos de hora", [2700]),
        ("once minutos", [660]),
        ("treinta y un minutos", [1860]),
        ("unos diez minutos", [600]),
        ("un par de minutos", [120]),
        ("quince días", [15 * 86400]),
        ("un segundo temporizador de minuto y medio", [90]),
        ("Ich habe 20 Dias", []),
    ],
)
def test_durations(text, seconds):
    assert durations(text) == seconds


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("a las cinco y media de la tarde", "03-10 17:30"),
        ("despiértame a las seis menos cuarto", "03-11 05:45"),
        ("despiertame a las siete y treinta y cinco", "03-11 07:35"),
        ("al diez para las ocho de la noche", "03-10 19:50"),
        ("mañana por la mañana a las nueve", "03-11 09:00"),
        ("manana a las 9 de la manana", "03-11 09:00"),
        ("mañana a las doce de la mañana", "03-11 12:00"),
        ("mañana 7pm", "03-11 19:00"),
        ("pasado mañana al mediodía", "03-12 12:00"),
        ("esta noche a las once", "03-10 23:00"),
        ("el viernes a medianoche", "03-13 00:00"),
        ("el sabado a la una de la tarde", "03-13 13:00"),
        ("dentro de diez minutos", "03-10 14:30"),
        ("en hora y media", "03-10 15:50"),
        ("10 minutos", "03-10 14:30"),
        ("en un cuarto de hora", "03-10 14:35"),
        ("en unos cuarenta y cinco minutos", "03-10 15:05"),
        ("el 3 de mayo a las 18:30", "05-03 18:30"),
        ("el primero de abril a las 8 p. m.", "04-01 20:00"),
        ("el veintidos a las 17h", "03-22 17:00"),
        ("el 15/04 a las 16:00", "04-15 16:00"),
        ("el martes de la semana que viene a las 10 am", "03-16 10:00"),
        ("dentro de quince días a las 20:00", "03-25 20:00"),
        ("todos los lunes a las ocho de la mañana", "03-15 08:00"),
        ("el jueves de 3 a 5 de la tarde", "03-11 15:00"),
        ("a las 5 de la tarde, no, a las 6", "03-10 18:00"),
        ("el tren sale a las 18:00, avísame media hora antes", "03-10 17:30"),
        ("avísame a las 16:00 del tren de las 19:00", "03-10 16:00"),
        ("recuérdame a las 16:00 reservar una mesa para el sábado", "03-10 16:00"),
        ("el viernes a las ocho\npor la noche", "03-12 20:00"),
        ("tomorrow between seven thirty and eight pm", "03-11 19:30"),
        ("mañana a las siete", None),
        ("el 31 de febrero a las 17:00", None),
        ("a las 5 de la tarde o a las 7 de la tarde", None),
        ("de las 3 a las 5 de la tarde", None),
    ],
)
def test_moments(said, meant):
    when, *answers = (when_in(words, TODAY) for words in said.splitlines())
    at = (when.then(*answers) if answers else when).moment(NOW)
    assert (at and f"{at:%m-%d %H:%M}") == meant


@pytest.mark.parametrize(
    ("said", "rule"),
    [
        ("todos los días", "DAILY"),
        ("de lunes a viernes", "WEEKLY;BYDAY=MO,TU,WE,TH,FR"),
        ("los miercoles y los sábados", "WEEKLY;BYDAY=WE,SA"),
        ("cada dos semanas", "WEEKLY;INTERVAL=2"),
        ("el primer lunes de cada mes", "MONTHLY;BYDAY=1MO"),
        ("el cuarto jueves del mes", "MONTHLY;BYDAY=4TH"),
        ("el 15 de cada mes", "MONTHLY;BYMONTHDAY=15"),
    ],
)
def test_repeats(said, rule):
    assert when_in(said, TODAY).repeat == f"FREQ={rule}"


@pytest.mark.parametrize(
    ("said", "first", "last"),
    [("la semana que viene", (3, 15), (3, 21)), ("este finde", (3, 13), (3, 14)), ("en abril", (4, 1), (4, 30))],
)
def test_periods(said, first, last):
    when = when_in(said, TODAY)
    assert (when.day, when.last_day) == (date(2027, *first), date(2027, *last))


def test_a_move_has_an_old_time_and_a_new_one():
    assert from_and_to("Pasa la cita de las tres a las cinco") == ("Pasa la cita de las tres ", "a las cinco")


@pytest.mark.parametrize(
    "said", ["Once", "play Plácido Domingo in Las Vegas at 7 pm", "buenas noches", "pon el 20 por ciento"]
)
def test_no_spanish_time_is_found_where_there_is_none(said):
    assert phrases(said, "es") == []


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Voy mañana por la mañana.", "Voy el 11 de marzo de 2027 por la mañana."),
        ("Llega dentro de quince días.", "Llega el 25 de marzo de 2027."),
        ("Fui al médico el sabado.", "Fui al médico el 6 de marzo de 2027."),
        ("Vivo aquí desde hace tres años.", "Vivo aquí desde 2024."),
        ("La reunión de ayer.", "La reunión del 9 de marzo de 2027."),
        ("Hace un día precioso.", "Hace un día precioso."),
    ],
)
def test_only_a_day_becomes_a_date(said, meant):
    assert absolute(said, TODAY, "es") == meant


def test_a_question_names_a_period():
    assert period_in("¿Qué hice el 3 de mayo?", TODAY, "es") == Period(0, 5, 3)
    assert period_in("¿Qué dije el mes pasado?", TODAY, "es") == Period(2027, 2)


@pytest.mark.parametrize(("text", "named"), [("a las once", True), ("7 de la tarde", True), ("en cinco", False)])
def test_a_time_of_day_is_no_length_of_time(text, named):
    assert names_time_of_day(text) is named


@pytest.mark.parametrize(
    ("said", "signs"),
    [
        ("¿Cuánto es diecisiete por veintitres?", "17 * 23"),
        ("cuanto es 3,5 mas 1.000 menos dos", "3.5 + 1000 - 2"),
        ("¿Cuánto es un veinte por ciento de 50?", "20% * 50"),
        ("cuánto es cinco por cien", "5 * 100"),
        ("cien dividido por ocho", "100 / 8"),
        ("tres cuartos de 80", "3/4 * 80"),
        ("la raíz cuadrada de 144", "√144"),
        ("¿Cuántos kilómetros son cinco millas?", "5 mile -> kilometer"),
        ("pasa menos 5 grados a fahrenheit", "-5 degC -> degF"),
        ("¿Cuánto es 3 más 4 y luego módulo 5?", ""),
        ("I run 5 miles a day", ""),
    ],
)
def test_a_sum_is_read_whole_or_not_at_all(said, signs):
    assert sum_in(said) == signs


@pytest.mark.parametrize(
    ("said", "is_question"),
    [
        ("¿tengo perro", True),
        ("donde vive mi hermana", True),
        ("a que hora es la cena", True),
        ("que dia tan largo", False),
        ("cuando era joven vivia en roma", False),
    ],
)
def test_a_question_needs_no_last_mark(said, is_question):
    assert asks(said) == is_question


@pytest.mark.parametrize(("said", "stops"), [("¡Para, por favor!", True), ("callate", True), ("para mañana", False)])
def test_a_stop_stands_alone(said, stops):
    assert is_stop(said) == stops
