FROM python:3.12-slim
COPY . /source
RUN pip install --no-cache-dir -r /source/requirements.txt /source \
 && useradd eia && install -d -o eia -m 700 /data
USER eia
ENV EIA_DATA_DIR=/data
CMD ["eia", "serve", "--host", "0.0.0.0"]
