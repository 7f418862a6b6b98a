"""A small lesson with every kind of question, and ways to handle lessons through the pages."""

import io
import re

MAZE = "S..\n.#.\n..E"
SAMPLE = f"""<!-- Mazetrace lesson, version 1 -->

# Sample

About stacks.

## Watch

Some *text*.

```lab
solver: dfs
step: 1-3

{MAZE}
```

### Notes

SECRET one

## A cell

```lab
solver: dfs
step: 1

{MAZE}
```

### Question: next

Which is next?

- [ ] (1,0)
  Down is second.

### Answer

EXPLAINED cell

### Notes

SECRET two

## A number

```lab
solver: bfs
play: 1-end

{MAZE}
```

### Question: steps

How many steps?

## A choice

Text alone.

### Question: choice

Which gives up its newest entry?

- [ ] A queue
  Not so.
- [x] A stack

### Answer

EXPLAINED choice

## A drawing

```lab
solver: bfs
step: end

{MAZE}
```

### Question: draw

Make it long.

- [x] shortest >= 6
  Try a wall.

## Goodbye

That is all.
"""


def upload(browser, text):
    data = text if isinstance(text, bytes) else text.encode()
    return browser.post("/teach/lessons", file=(io.BytesIO(data), "lesson.md"))


def own_lesson(browser, text=SAMPLE):
    """Gives its name."""
    reply = upload(browser, text)
    assert reply.status_code == 302, reply.text
    return reply.location.split("/")[-1]


def scene_ids(page):
    return re.findall(r'data-id="([^"]+)"', page.text)
