FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/rackspread \
    && /opt/rackspread/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.13-slim
COPY --from=build /opt/rackspread /opt/rackspread
RUN useradd --uid 10001 --no-create-home rackspread \
    && install -d -o rackspread /var/lib/rackspread /simulator
ENV PATH=/opt/rackspread/bin:$PATH RACKSPREAD_DATA_DIR=/var/lib/rackspread PYTHONUNBUFFERED=1
USER 10001
WORKDIR /var/lib/rackspread
EXPOSE 8480 5555
ENTRYPOINT ["rackspread"]
CMD ["serve", "--host", "0.0.0.0"]
