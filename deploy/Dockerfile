# The build context is the unpacked release that "./dev package" leaves in target/release.
# The base is any Debian or Ubuntu image with Java 25. The default is Debian 12, on which the tests
# run, with the Java of Temurin's image: that image's own C library may sort differently.
ARG BASE_IMAGE=
FROM ${BASE_IMAGE:-eclipse-temurin:25-jre} AS java
ARG BASE_IMAGE
RUN mkdir /java && if [ -z "$BASE_IMAGE" ]; then cp -a /opt/java/openjdk /java/; fi

FROM ${BASE_IMAGE:-debian:12-slim}
COPY --from=java /java /opt/java/

# Text sorts by the C library's locale, so the image needs the ones that the source names.
ARG LOCALES="de_DE.UTF-8 en_AU.UTF-8 en_CA.UTF-8 en_GB.UTF-8 en_US.UTF-8 en_US.ISO-8859-1 es_ES.UTF-8 \
fr_FR.UTF-8 it_IT.UTF-8 ja_JP.UTF-8 ko_KR.UTF-8 nl_NL.UTF-8 pl_PL.UTF-8 pt_BR.UTF-8 ru_RU.UTF-8 \
sv_SE.UTF-8 tr_TR.UTF-8 zh_CN.UTF-8"
ARG EXTRA_LOCALES=""

# The chart and the Compose file prepare their keys with openssl.
RUN if [ ! -d /usr/share/i18n/locales ] || ! command -v openssl >/dev/null; then \
      apt-get update && \
      DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends locales openssl && \
      rm -rf /var/lib/apt/lists/*; \
    fi && \
    echo ${LOCALES} ${EXTRA_LOCALES} | xargs -n 1 -P "$(nproc)" \
      sh -c 'localedef --no-archive -i "${0%%.*}" -f "${0#*.}" "$0"'

COPY pagewise-* /opt/pagewise/
ENV LANG=C.UTF-8 LC_ALL=C.UTF-8 HOME=/tmp

# The first run records the start-up cache, which the image's user could not write.
RUN ln -s /opt/pagewise/pagewise /usr/local/bin/pagewise && \
    pagewise --version && \
    install -d -o 999 -g 999 /data

# The owner of a data directory that the postgres image has made.
USER 999:999
EXPOSE 5444
ENTRYPOINT ["pagewise"]
CMD ["--help"]
