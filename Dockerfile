FROM python:3.12-slim

WORKDIR /src
COPY pyproject.toml requirements.lock README.md ./
COPY app app
COPY cypher cypher
COPY loaders loaders
RUN python -m venv /opt/collabcast \
    && /opt/collabcast/bin/pip install --no-cache-dir --constraint requirements.lock .
RUN useradd --create-home --uid 10001 collabcast && install -d -o collabcast -m 700 /data

USER collabcast
WORKDIR /home/collabcast
ENV PATH=/opt/collabcast/bin:$PATH COLLABCAST_HOME=/data NUMBA_CACHE_DIR=/data/compiled HF_HOME=/data/models
VOLUME /data
EXPOSE 8000
# A large corpus is prepared before the service answers, hence the long start.
HEALTHCHECK --interval=10s --timeout=5s --start-period=15m \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/health', timeout=4)"]
CMD ["collabcast", "serve", "--host", "0.0.0.0", "--port", "8000"]
