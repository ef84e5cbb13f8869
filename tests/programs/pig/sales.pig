-- What each customer spent on each product, the largest amount first.
orders = LOAD '$in/orders' AS (id:long, customer:chararray, product:chararray, cents:long);
customers = LOAD '$in/customers' AS (id:chararray, name:chararray, country:chararray);

grouped = GROUP orders BY (customer, product);
totals = FOREACH grouped GENERATE FLATTEN(group) AS (customer, product), SUM(orders.cents) AS cents;
joined = JOIN totals BY customer, customers BY id;
report = FOREACH joined GENERATE cents, name, customer, product, country;
ranked = ORDER report BY cents DESC, name, customer, product;
STORE ranked INTO '$out';
