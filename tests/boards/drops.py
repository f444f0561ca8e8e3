"""Drop files, as boards write them."""

PASSWORD = "hunter2-from-the-board"


def door32(alias="Mary Ann", number=7, *, link=0, handle=-1, ansi=0, minutes=30, node=1):
    return [link, handle, 38400, "Some BBS", number, f"Real {number}", alias, 50, minutes, ansi, node]


def door_sys(alias=None, graphics="GR"):
    lines = ["0"] * (52 if alias else 31)
    told = {4: 3, 10: "Ann Real", 14: PASSWORD, 15: 60, 19: 25, 20: graphics, 21: 43, 26: 9}
    for line, value in (told | ({36: alias} if alias else {})).items():
        lines[line - 1] = value
    return lines


def dorinfo(first, last):
    return ["A Board", "Its", "Keeper", "COM1", "9600 BAUD,N,8,1", 0, first, last, "Here", 1, 20, 15]


def write(folder, name, lines, newline="\r\n", encoding="cp437"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes("".join(f"{line}{newline}" for line in lines).encode(encoding))
    return folder / name
