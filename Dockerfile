FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/scorekeeper \
    && /opt/scorekeeper/bin/pip install --no-cache-dir --constraint .ci/constraints.txt '.[postgres]'

FROM python:3.13-slim
COPY --from=build /opt/scorekeeper /opt/scorekeeper
# A new volume takes its owner from this folder.
RUN useradd --uid 10001 --no-create-home scorekeeper \
    && install --directory --owner scorekeeper --mode 700 /data
USER 10001
WORKDIR /data
ENV PATH=/opt/scorekeeper/bin:$PATH \
    SCOREKEEPER_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
CMD ["scorekeeper", "serve"]
