FROM python:3.12-slim
ENV PIP_NO_CACHE_DIR=1 UV_NO_CACHE=1

RUN python -m venv /opt/flagdesk
ENV PATH=/opt/flagdesk/bin:$PATH
# In a layer of its own, so that a new release does not download torch again.
COPY scripts/install-torch /source/
RUN /source/install-torch /opt/flagdesk/bin/python
COPY . /source
RUN pip install /source

RUN useradd --uid 1000 --create-home flagdesk && install -d -m 700 -o flagdesk /data
USER flagdesk
ENV FLAGDESK_HOME=/data HF_HOME=/data/huggingface
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["flagdesk"]
CMD ["web", "--bind", "0.0.0.0:8000"]
