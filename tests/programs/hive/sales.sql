-- What each customer spent on each product, the largest amount first.

CREATE EXTERNAL TABLE orders (id BIGINT, customer STRING, product STRING, cents BIGINT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' LOCATION '${in}/orders';

CREATE EXTERNAL TABLE customers (id STRING, name STRING, country STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' LOCATION '${in}/customers';

INSERT OVERWRITE DIRECTORY '${out}' ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
SELECT SUM(cents) AS total, name, customer, product, country
FROM orders JOIN customers ON orders.customer = customers.id
GROUP BY name, customer, product, country
ORDER BY total DESC, name, customer, product;
