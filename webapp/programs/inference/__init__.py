"""From a journal of variables to a maze and a search. It goes by behaviour alone, and by no names.

Everything that could be a container is listed, with every way to read its entries as cells. Those
whose history is a search are tried against everything that could be the maze.
"""
