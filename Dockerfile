FROM python:3.12-slim

ENV PYTHONUNBUFFERED=1 MENO_DATA_DIR=/data XDG_CACHE_HOME=/data/cache
COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && rm -r /src \
    && useradd --create-home meno \
    && install -d -o meno -m 700 /data

USER meno
WORKDIR /home/meno
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
CMD ["meno", "serve", "--host", "0.0.0.0"]
