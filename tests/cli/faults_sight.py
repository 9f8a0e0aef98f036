from faults import Fault
from houses import DOOR, row, with_door_box

BOTH_WAYS = {0: [1], 1: [0]}
CRACK = (5, 5.002, 0, 10)

FAULTS = [
    Fault("door-missing", row([DOOR], doors={}), row([CRACK], doors={})),
    Fault("door-blocked", row([], doors=BOTH_WAYS), row([(4, 4.5, 8, 8.5)], doors=BOTH_WAYS)),
    Fault("door-box-too-small", with_door_box(row([DOOR]), "10 4 0", "10 5 4"),
          with_door_box(row([DOOR]), "10 4 0", "10 6 4")),
    Fault("depth-too-small", row([DOOR], [DOOR], attributes='depth="2"'),
          row([(0.5, 1.5, 0, 1)], [(8.5, 9.5, 9, 10)], attributes='depth="2"')),
]
