"""The columns of the tables that every result folder has. They are public."""

HEADERS = {
    "runs": "variant,seed,window,flow,receiver,metric,value",
    "summary": "variant,window,flow,receiver,metric,n,mean,ci95",
    "series": "variant,flow,receiver,metric,time_s,n,mean,ci95,first_run",
    "links": "variant,window,link,from,to,metric,n,mean,ci95",
    "percentiles": "variant,window,flow,metric,percent,n,mean,ci95",
    "warnings": "variant,flow,kind,runs,message",
}


def list_columns(table: str) -> list[str]:
    return HEADERS[table].split(",")
