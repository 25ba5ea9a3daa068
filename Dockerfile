FROM python:3.12-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --system touchmove \
    && install --directory --owner touchmove --mode 700 /data

USER touchmove
ENV TOUCHMOVE_DATA=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["touchmove"]
CMD ["serve", "--host", "0.0.0.0"]
