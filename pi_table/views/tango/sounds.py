"""Every animal card makes the same sound, so that none hints at the call."""

from pi_table.views.kit.tunes import Note

FLIP = (Note(420, 60, glide_to_hz=900),)
TAP = (Note(1175, 35),)
HURRY = (Note(330, 50, voice="reed"),)
TARANTULA = (Note(900, 90, 1500, "reed"), Note(1500, 160, 700, "reed"))
TAKES = (Note(392, 110, voice="reed"), Note(330, 110, voice="reed"), Note(262, 220, 220, "reed"))
LAST_CARD = (Note(659, 90), Note(784, 90), Note(1047, 220))
STOP = (Note(988, 70), Note(988, 70))
ASK = (Note(587, 60), Note(784, 100))
TAKES_MANY = TAKES
SLAP = TAP
PHOTO = RECORD = ONE_LEFT = LAST_CARD
