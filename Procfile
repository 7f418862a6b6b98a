web: mazetrace serve --hosted --host 0.0.0.0 --port $PORT
