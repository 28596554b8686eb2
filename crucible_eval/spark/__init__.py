"""The same dbt project on Apache Spark. Only `session` needs PySpark, which is the optional extra `spark`."""
