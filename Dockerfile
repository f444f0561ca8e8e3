# docker build -t pokerdoor .
# docker run -d -p 8023:8023 -p 2323:2323 -p 2222:2222 -v pokerdoor:/state pokerdoor

FROM python:3.11-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/pokerdoor \
    && /opt/pokerdoor/bin/pip install --no-cache-dir -c constraints.txt '.[postgres]'

FROM python:3.11-slim
# A new volume takes its owner and mode from this folder, so it is made before VOLUME.
RUN groupadd --gid 10001 pokerdoor \
    && useradd --uid 10001 --gid 10001 --home-dir /state --no-create-home --shell /usr/sbin/nologin pokerdoor \
    && install -d -m 0700 -o pokerdoor -g pokerdoor /state
COPY --from=build /opt/pokerdoor /opt/pokerdoor
ENV PATH=/opt/pokerdoor/bin:$PATH \
    POKERDOOR_STATE=/state \
    PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /state
VOLUME /state
EXPOSE 8023 2323 2222

# The kernel accepts connections even for a hung server, so wait for its first byte.
HEALTHCHECK --interval=30s --timeout=10s --start-period=20s \
    CMD ["python", "-c", "import socket, sys; sys.exit(not socket.create_connection(('127.0.0.1', 2323), 5).recv(1))"]

ENTRYPOINT ["pokerdoor"]
# The ports are fixed here so that a settings file can't move them away from the health check. Remap with -p.
CMD ["serve", "--host", "0.0.0.0", "--telnet", "2323", "--ssh", "2222", "--web", "8023"]
