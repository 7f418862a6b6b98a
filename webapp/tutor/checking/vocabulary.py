"""All the words that the checker knows. Text is in upper case by the time that it meets them."""

import re

from webapp.search.conventions import DIRECTIONS

PATH = re.compile(
    r"""PATH | ROUTE | SOLUTION  # Path 1:
    | 路[径徑线線] | 通路        # 迷宫路径""",
    re.VERBOSE,
)

DENIAL = re.compile(
    r"""\b(?:NO|0)\ (?!MORE|OTHER|FURTHER)(?:\w+\ )?(?:PATH|ROUTE|SOLUTION|WAY|EXIT)  # no valid path
    | (?:^|PATH|ROUTE|SOLUTION|EXIT|GOAL|MAZE)\ ?(?:IS\ ?|WAS\ ?|DOES\ ?)?
      N[O']T\ (?:FOUND|REACH|POSSIBLE|SOLV|EXIST)                   # solution doesn't exist
    | (?:CAN\ ?NOT|CAN'T|COULD\ ?N[O']T|UNABLE\ TO)\ (?:BE\ )?
      (?:REACH|SOLVE|ESCAPE|FIND\ (?:\w+\ )?(?:PATH|ROUTE|SOLUTION|WAY|EXIT))  # cannot be solved
    | IMPOSSIBLE | UNREACHABLE | UNSOLVABLE | TRAPPED               # Trapped!
    | (?:[没沒未]有?找到|找不到|不存在|[无無没沒]有?)
      (?:可[行走]的?|通|任何)?(?:路|解|出[路口]|[终終][点點]|\W?$)  # 没有找到通路
    | (?:不能|[无無]法|不可)(?:通[过過]|到?[达達]|走|找到) | 走不[出通]  # 无法到达""",
    re.VERBOSE,
)

# What a function returns for "no path". Beside a path, it is about something else.
NOTHING = re.compile(
    r"""(?:[^\d:=?]+[:=?]\ ?)?                           # Steps:
    (?:-1|\[\ ?\]|NO|NONE|NULL|FALSE|FAIL[A-Z]*)[.!]*  # -1""",
    re.VERBOSE,
)

CONDITION = re.compile(
    r"""\bIF\b  # prints -1 if there is no path
    | 若 | 如果  # 若无解则输出-1""",
    re.VERBOSE,
)

# Which run a line is about, where a program makes several.
RUN = re.compile(
    r"""(?:MAZE|TEST|CASE|迷[宫宮]|[测測][试試])\ ?\#?\d  # Maze 2
    | DFS | BFS | A\*                                  # BFS: no path""",
    re.VERBOSE,
)

OVERFLOW = re.compile(
    r"""STACKOVERFLOW(?:ERROR|EXCEPTION)     # java.lang.StackOverflowError
    | (?:^|:\ )STACK[ -]OVERFLOW(?!\ ?[:=])  # AddressSanitizer: stack-overflow
    | MAXIMUM\ (?:RECURSION|CALL\ STACK)(?:\ \w+)\ EXCEEDED  # maximum recursion depth exceeded
    | ^\W?(?:STACK\ (?:IS\ )?FULL|[栈棧]已?[满滿]|[栈棧]溢出)  # 栈满!, of a stack in an array""",
    re.VERBOSE,
)

LENGTH = re.compile(
    r"""(?P<exact> LENGTH | DISTANCE | [长長]度 | 距[离離] )  # Path length: 9
    | (?P<cost> COST | 代[价價] | 成本 | 花[费費] )  # Total cost: 21
    | STEPS | MOVES | 步[数數]?$ | 步[数數]  # 9 steps, which may count the search's""",
    re.VERBOSE,
)

LEAST = re.compile(
    r"""SHORTEST | MINIM | FEWEST  # Minimum steps: 9
    | 最[短少]                     # 最短路径为9""",
    re.VERBOSE,
)

FILLER = re.compile(
    r"""\b(?:THE|IS|OF|IN|TOTAL|NUMBER)\b  # The total length is 9
    | [总總共为為是]                       # 总长度为9""",
    re.VERBOSE,
)

VERB = re.compile(
    r"""(?<![A-Z]) (?:
      (?P<push> (?:PUSH|ENQ|ADD|INSERT|CALL)[A-Z]*        # Enqueued (1,2)
        | [入进進压壓][栈棧队隊]列? | [推放加]入 )        # (1,2)入栈
      | (?:POP|DEQ|REMOV|BACKTRACK|RETURN)[A-Z]*          # pop (1,2)
      | [出退][栈棧队隊]列? | [弹彈取移]出 )              # 出队(1,2)""",
    re.VERBOSE,
)

VISIT = re.compile(
    r"""VISIT | EXPLOR | EXPAND | TRAVERS  # Visiting (1,2)
    | [访訪] | 遍[历歷] | 探索             # 访问顺序""",
    re.VERBOSE,
)

# Each gives a direction's place in DIRECTIONS.
_STRAIGHT = 0, 2, 4, 6
WAY_WORDS = {
    word: way
    for words in ("UP RIGHT DOWN LEFT", "NORTH EAST SOUTH WEST", "向上 向右 向下 向左")
    for word, way in zip(words.split(), _STRAIGHT, strict=True)
} | {"NORTHEAST": 1, "SOUTHEAST": 3, "SOUTHWEST": 5, "NORTHWEST": 7}
COMPASS = {way.compass: at for at, way in enumerate(DIRECTIONS)}
ALPHABETS = [
    *(
        dict(zip(letters, _STRAIGHT, strict=True))
        for letters in ("URDL", "NESW", "^>V<", "上右下左", "北东南西", "北東南西")
    ),
    {way.arrow: at for at, way in enumerate(DIRECTIONS)},
]
