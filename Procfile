web: mazetrace serve --host 0.0.0.0 --port $PORT
