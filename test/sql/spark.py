"""Spark in local mode. Reads a job on each line, and answers with the query's rows."""
import json
import os
import sys

os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
os.environ["PYSPARK_PYTHON"] = sys.executable

from pyspark.sql import SparkSession, types

TYPES = {"text": types.StringType(), "number": types.DoubleType(), "boolean": types.BooleanType()}

spark = SparkSession.builder.master("local[2]").config(map={"spark.ui.enabled": False, "spark.ui.showConsoleProgress": False}).getOrCreate()
spark.sparkContext.setLogLevel("OFF")
print(json.dumps(spark.version), flush=True)
for line in sys.stdin:
    job = json.loads(line)
    schema = types.StructType([types.StructField(name, TYPES[kind]) for name, kind in job["columns"]])
    spark.read.csv(job["path"], schema, escape='"', multiLine=True).createOrReplaceTempView('`my "data"`')
    try:
        answer = {"rows": [row.asDict() for row in spark.sql(job["query"]).collect()]}
    except Exception as error:
        answer = {"error": str(error)[:2000]}
    print(json.dumps(answer), flush=True)
