FROM python:3.13-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source && rm -r /source \
    && useradd --system countup && install -d -o countup -m 700 /data

USER countup
ENV COUNTUP_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8610
HEALTHCHECK CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8610/healthz')"]
ENTRYPOINT ["countup"]
CMD ["serve", "--no-browser"]
