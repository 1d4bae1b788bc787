FROM python:3.11-slim AS build
COPY . /source
# The image is for servers of your own, so it leaves the embedded ones out.
RUN python -m venv /opt/rerail \
    && RERAIL_EMBEDDED=no /opt/rerail/bin/pip install --no-cache-dir '/source[s3]'

FROM python:3.11-slim
RUN useradd --uid 1000 --create-home rerail
COPY --from=build /opt/rerail /opt/rerail
ENV PATH=/opt/rerail/bin:$PATH
USER 1000:1000
WORKDIR /projects
ENTRYPOINT ["rerail"]
CMD ["--help"]
