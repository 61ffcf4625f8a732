# The bot as a container. docs/hosting.md has the steps.

FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/allout && /opt/allout/bin/pip install --no-cache-dir /source

FROM python:3.13-slim
# Without FriBiDi, Pillow draws right-to-left names backwards.
RUN apt-get update && apt-get install -y --no-install-recommends libfribidi0 && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --no-create-home allout && install -d -o allout -g allout -m 700 /data
COPY --from=build /opt/allout /opt/allout
ENV PATH=/opt/allout/bin:$PATH SQLITE_TMPDIR=/data
USER allout
WORKDIR /data
VOLUME /data
ENTRYPOINT ["allout"]
CMD ["run"]
